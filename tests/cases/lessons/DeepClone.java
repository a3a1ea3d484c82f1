// jdk: 8
package cn.blog.copy;

import java.io.*;
import java.util.*;

public class DeepClone {
    static class Student implements Cloneable, Serializable {
        private static final long serialVersionUID = 1L;
        String name = "张三";
        transient String password = "123";
        List<String> courses = new ArrayList<String>(Arrays.asList("语文"));

        @Override
        protected Student clone() throws CloneNotSupportedException {
            return (Student) super.clone();
        }
    }

    public static void main(String[] args) throws Exception {
        Student a = new Student();
        Student shallow = a.clone();
        // 通过序列化实现深拷贝
        ByteArrayOutputStream bos = new ByteArrayOutputStream();
        try (ObjectOutputStream oos = new ObjectOutputStream(bos)) {
            oos.writeObject(a);
        }
        Student deep = (Student) new ObjectInputStream(new ByteArrayInputStream(bos.toByteArray())).readObject();
        a.courses.add("数学");
        System.out.println("浅拷贝: " + shallow.courses + (shallow.name == a.name));
        System.out.println("深拷贝: " + deep.courses + (deep.name == a.name) + deep.password);
    }
}
